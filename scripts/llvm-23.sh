# shellcheck shell=bash
# Unpacks LLVM 23 and Clang 23 from Debian unstable into the user's cache. They need that Debian's C library, so its
# clang also builds ocl2spv, against the same libraries and for the same loader.

# shellcheck disable=SC2154 # drivers.sh sets it.
sysroot=$drivers/llvm-23
llvm_23_bin=$sysroot/usr/lib/llvm-23/bin

unpack_llvm_23() {
  local file libraries loader
  unpack_packages "$sysroot" sid "$drivers/ocloc/usr/share/keyrings/debian-archive-keyring.gpg" \
    llvm-23-{dev,tools} clang-23 libclang-{23,cpp23}-dev libg{test,mock}-dev ocl-icd-opencl-dev opencl-clhpp-headers \
    spirv-{headers,tools-dev} zlib1g-dev libzstd-dev libvulkan-dev clinfo
  ln -s usr/lib usr/lib64 "$sysroot"
  loader=$(echo "$sysroot"/usr/lib/*/ld-linux*.so.*)
  libraries=${loader%/*}
  # A program's RPATH also serves its libraries, unless they have a path of their own.
  patchelf --remove-rpath "$libraries"/lib{LLVM,clang-cpp}.so.23.1
  for file in "$llvm_23_bin"/* "$sysroot/usr/bin/clinfo"; do
    [[ ! -L $file && $(file --brief "$file") == ELF* ]] || continue
    patchelf --set-interpreter "$loader" "$file"
    patchelf --force-rpath --set-rpath "$libraries" "$file"
  done
  ln -s "$sysroot/usr/bin/clinfo" "$llvm_23_bin"
  # One test links this machine's LLVM 14, whose own libraries that Debian no longer has.
  for file in $(ldd "$(llvm-config-14 --libdir)/libLLVM-14.so" | awk '$2 == "=>" { print $3 }'); do
    [[ -e $libraries/${file##*/} ]] || ln -s "$file" "$libraries"
  done
  # Clang reads this whenever it compiles for this machine.
  printf '"%s"\n' "--sysroot=$sysroot" "--dyld-prefix=$sysroot" "-Wl,--disable-new-dtags,-rpath,$libraries" \
    >"$llvm_23_bin/$("$llvm_23_bin/clang" -dumpmachine).cfg"
  touch "$sysroot/.complete"
}

# wrap_python FILE: the Python of the tests loads our library, so it needs that loader too.
wrap_python() {
  local loader
  loader=$(echo "$sysroot"/usr/lib/*/ld-linux*.so.*)
  cat >"$1" <<END
#!/bin/sh
exec "$loader" --argv0 "\$0" --preload "${loader%/*}/libstdc++.so.6" \\
  --library-path "${loader%/*}:\$LD_LIBRARY_PATH" "$OCL2SPV_PYTHON" "\$@"
END
  chmod +x "$1"
  OCL2SPV_PYTHON=$1
}

# configure_for_llvm_23 FOLDER
configure_for_llvm_23() {
  install_packages patchelf
  [[ -e $sysroot/.complete ]] || { echo "Unpacking LLVM 23 into $drivers" && unpack_llvm_23; }
  export OCL2SPV_SYSROOT=$sysroot PATH=$llvm_23_bin:$PATH
  mkdir -p "$1"
  [[ ${OCL2SPV_PYTHON:-} ]] && wrap_python "$1/test-python"
  configure "$1" -DCMAKE_SYSROOT="$sysroot" \
    -DCMAKE_C_COMPILER="$llvm_23_bin/clang" -DCMAKE_CXX_COMPILER="$llvm_23_bin/clang++" \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
    -DOCL2SPV_LIBCLC_BITCODE="$(dpkg-query -L libclc-22 | grep '/nvptx64--\.bc$')" \
    -DOCL2SPV_LLVM_CONFIG="$llvm_23_bin/llvm-config" -DOCL2SPV_{BUILD_TESTS,WERROR}=ON "${one_file_per_target[@]}"
}
