import json
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import ocl2spv
import pyopencl
from ocl2spv import Options

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ["OCL2SPV_BIN"])
DEVICE = pyopencl.get_platforms()[0].get_devices()[0]
CALLER = """target triple = "spir64"
declare spir_func i32 @answer()
define spir_kernel void @k(ptr addrspace(1) %out) {
  %value = call spir_func i32 @answer()
  store i32 %value, ptr addrspace(1) %out
  ret void
}"""
CALLEE = 'target triple = "spir64"\ndefine spir_func i32 @answer() { ret i32 42 }'
PLAIN = "kernel void k(global uint* out) { out[get_global_id(0)] = 7; }"


def output_of(*command, given=None):
    return subprocess.run(command, input=given, check=True, stdout=subprocess.PIPE).stdout


def values_of(module, count=1):
    context = pyopencl.Context([DEVICE])
    queue = pyopencl.CommandQueue(context)
    values = numpy.zeros(count, dtype=numpy.uint32)
    buffer = pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=values)
    pyopencl.Kernel(pyopencl.Program(context, module.spirv).build(), "k")(queue, (count,), (count,), buffer)
    pyopencl.enqueue_copy(queue, values, buffer)
    return values.tolist()


class ModuleTest(unittest.TestCase):
    def refusal(self, call, *arguments, **named):
        with self.assertRaises(ocl2spv.Error) as caught:
            call(*arguments, **named)
        return caught.exception

    def test_the_sample_runs(self):
        self.assertEqual(output_of(sys.executable, ROOT / "samples/python_client/main.py"),
                         b"The squares of 1 to 256 add up to 5625216: right\n")

    def test_all_show_one_version(self):
        self.assertEqual(output_of(BIN / "ocl2spv", "--version").decode(),
                         f"ocl2spv {ocl2spv.__version__}\nLLVM version {ocl2spv.llvm_version}\n")
        self.assertIn(f"\n## {ocl2spv.__version__}\n", (ROOT / "CHANGELOG.md").read_text())

    def test_inputs_are_linked(self):
        self.assertEqual(values_of(ocl2spv.translate({"a.ll": CALLER, "b.ll": bytearray(CALLEE.encode())})), [42])

    def test_bitcode_gives_the_module_of_the_command(self):
        bitcode = output_of("clang-19", "-target", "spir64", "-c", "-emit-llvm", "-xcl", "-", "-o-",
                            given=PLAIN.encode())
        for trusted in (False, True):
            self.assertEqual(ocl2spv.translate(bitcode, trusted=trusted).spirv,
                             output_of(BIN / "ocl2spv", "-", "-o", "-", given=bitcode))

    def test_source_gets_its_headers_and_options(self):
        module = ocl2spv.build('#include "é.h"\nkernel void k(global uint* out) { *out = A + B; }', "-DA=3",
                               headers={"é.h": "\ufeff#define B 4\r\n"})
        self.assertEqual(values_of(module), [7])

    def test_a_failure_has_its_diagnostics(self):
        error = pickle.loads(pickle.dumps(self.refusal(ocl2spv.build, "\nkernel void k() { x; }", name="my.cl")))
        first = error.diagnostics[0]
        self.assertEqual((first.severity, first.code, first.file, first.line, first.column),
                         ("error", "invalid-source", "my.cl", 2, 19))
        self.assertIn(first.message, str(error))
        first = self.refusal(ocl2spv.translate, {"a.ll": CALLER}).diagnostics[0]
        self.assertEqual((first.code, first.input), ("undefined-symbol", "a.ll"))
        first = self.refusal(ocl2spv.translate, b"BC\xc0\xde" + bytes(40)).diagnostics[0]
        self.assertEqual(first.code, "damaged-input")

    def test_a_warning_comes_with_the_module(self):
        module = ocl2spv.build("#warning look\n" + PLAIN)
        self.assertEqual([entry.severity for entry in module.diagnostics], ["warning"])
        self.assertIn("look", module.log)

    def test_reflection_has_the_fields_of_its_types(self):
        options = Options(devices=[ocl2spv.device_profile(DEVICE)], work_group_size=8)
        report = ocl2spv.build("""int __attribute__((overloadable)) __spirv_SpecConstant(int, int);
            kernel void k(global uint* out) { *out = __spirv_SpecConstant(3, 4); }""", options=options).reflection
        kernel = report["kernels"][0]
        for value, kind in ((report, ocl2spv.Reflection), (kernel, ocl2spv.Kernel),
                            (kernel["arguments"][0], ocl2spv.Argument), (kernel["occupancy"], ocl2spv.Occupancy),
                            (kernel["specializationConstants"][0], ocl2spv.SpecializationConstant)):
            self.assertEqual(set(value), set(kind.__annotations__))
        self.assertEqual((kernel["arguments"][0]["type"], kernel["occupancy"]["workGroupSize"]), ("uint*", 8))

    def test_the_profile_is_that_of_the_command(self):
        self.assertEqual(json.loads(ocl2spv.device_profile(DEVICE)), json.loads(output_of(BIN / "ocl2spv-profile")))
        self.assertRaises(TypeError, ocl2spv.device_profile, DEVICE.platform)

    def test_fallbacks_follow_the_options(self):
        source = "kernel void k(global uint* out) { out[get_local_id(0)] = bit_reverse((uint)get_local_id(0)); }"
        target = {"environment": "opencl1.2", "emulate": ["cl_khr_extended_bit_ops"]}
        module = ocl2spv.build(source, options=Options(**target, remarks=True))
        self.assertEqual(values_of(module, 2), [0, 1 << 31])
        self.assertEqual(module.reflection["kernels"][0]["fallbacks"], ["bit_reverse"])
        self.assertEqual([entry.code for entry in module.diagnostics], ["remark"])
        self.refusal(ocl2spv.build, source, options=Options(**target, fallbacks=False))

    def test_the_options_give_the_module_of_the_flags(self):
        source = """uint twice(uint x) { return abs((int)x) * 2; }
            kernel void k(global uint* out, int n) { atomic_add(out, out[n * 3] + (n < 0 ? -n : n)); }
            kernel void other(global int* p) { __builtin_assume(*p != 7); *p = sub_group_shuffle(*p, 1); }"""
        plain = ocl2spv.build(source, "-cl-std=CL3.0").spirv
        for fields, flags in (({"library": True}, ["--library"]), ({"kernels": ["other"]}, ["--kernel=other"]),
                              ({"max_spirv_version": (1, 2)}, ["--spirv-max-version=1.2"]),
                              ({"spirv_extensions": {"all": True}}, ["--spirv-ext=+all"]),
                              ({"quirks": {"signed-abs": False}}, ["--quirk=-signed-abs"]),
                              ({"aggregate_atomics": True}, ["--aggregate-atomics"])):
            with self.subTest(flags), tempfile.TemporaryDirectory() as folder:
                Path(folder, "source.cl").write_text(source)
                spirv = ocl2spv.build(source, "-cl-std=CL3.0", options=Options(**fields)).spirv
                self.assertNotEqual(spirv, plain)
                command = [BIN / "ocl2spv", "-cl-std=CL3.0", *flags, f"{folder}/source.cl", "-o", "-"]
                self.assertEqual(spirv, output_of(*command))

    def test_files_and_the_cache(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "plain.h").write_text(PLAIN)
            source = f'#include "{folder}/plain.h"'
            self.refusal(ocl2spv.build, source, options=Options(reads_files=False))
            cache = Path(folder, "cache")
            self.assertEqual(ocl2spv.build(source, options=Options(cache=cache)), ocl2spv.build(source))
            self.assertTrue(any(cache.iterdir()))

    def test_bad_options_are_refused(self):
        for fields in ({"environment": "opencl9"}, {"devices": ["{"]}, {"quirks": {"none": True}}):
            self.refusal(ocl2spv.build, PLAIN, options=Options(**fields))
        self.assertRaises(TypeError, Options, kernels="k")
        self.assertRaisesRegex(TypeError, "expected a string, not list", ocl2spv.build, PLAIN, ["-DA"])
        self.assertRaises(ValueError, Options, time_limit=0)
        self.assertRaises(ValueError, ocl2spv.build, PLAIN, "-DA\0-DB")
        self.assertRaises(ValueError, ocl2spv.build, PLAIN, options=Options(max_spirv_version=(2**32 + 1, 0)))
        self.assertRaises(TypeError, ocl2spv.translate, 100)

    def test_other_threads_run_during_a_call(self):
        # With so long an interval, a thread gives the lock up only where it waits or calls the library.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(100)
        source = "\n".join(f"kernel void k{index}(global int* p) {{ *p += {index}; }}" for index in range(2000))
        results = []
        worker = threading.Thread(target=lambda: results.append(ocl2spv.build(source)))
        worker.start()
        turns = 0
        while worker.is_alive():
            frame = sys._current_frames().get(worker.ident)
            turns += frame is not None and frame.f_code.co_name == "build"
            worker.join(0.001)
        self.assertGreater(turns, 0)
        self.assertEqual(len(results[0].reflection["kernels"]), 2000)

    def test_threads_get_the_same_module(self):
        with ThreadPoolExecutor(8) as pool:
            self.assertEqual(len({module.spirv for module in pool.map(ocl2spv.build, [PLAIN] * 32)}), 1)


if __name__ == "__main__":
    unittest.main()
