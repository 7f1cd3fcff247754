"""Builds sum_of_squares.cl for the first OpenCL device, and runs it through PyOpenCL."""

import sys
from pathlib import Path

import numpy
import ocl2spv
import pyopencl


def main() -> int:
    path = Path(__file__).parent.parent / "sum_of_squares.cl"
    device = pyopencl.get_platforms()[0].get_devices()[0]
    options = ocl2spv.Options(devices=[ocl2spv.device_profile(device)])
    try:
        module = ocl2spv.build(path.read_bytes(), name=path.name, options=options)
    except ocl2spv.Error as error:
        print(error, file=sys.stderr)
        return 1
    facts = module.reflection["kernels"][0]

    context = pyopencl.Context([device])
    queue = pyopencl.CommandQueue(context)
    kernel = pyopencl.Kernel(pyopencl.Program(context, module.spirv).build(), facts["name"])
    numbers = numpy.arange(1, 257, dtype=numpy.uint32)
    total = numpy.zeros(1, dtype=numpy.uint32)
    buffers = [pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=data) for data in (numbers, total)]
    kernel(queue, (len(numbers), 1, 1), facts["requiredWorkGroupSize"], *buffers)
    pyopencl.enqueue_copy(queue, total, buffers[1])

    is_right = total[0] == sum(number * number for number in range(1, 257))
    print(f"The squares of 1 to 256 add up to {total[0]}: {'right' if is_right else 'wrong'}")
    return 0 if is_right else 1


if __name__ == "__main__":
    sys.exit(main())
