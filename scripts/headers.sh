# shellcheck shell=bash
# Offers CMake the SPIRV-Headers of Debian 13, which are only data, from the user's cache. Without them the build takes
# the machine's own.

offer_spirv_headers() {
  # shellcheck disable=SC2154 # drivers.sh sets it.
  local folder=$drivers/spirv-headers keyring=/usr/share/keyrings/debian-archive-keyring.gpg
  if [[ ! -e $folder/.complete ]]; then
    echo "Unpacking spirv-headers into $drivers"
    # The machine's own keyring may be older than Debian 13.
    unpack_packages "$folder" trixie "$keyring" spirv-headers 2>/dev/null || {
      unpack_packages "$drivers/keyring" bookworm "$keyring" debian-archive-keyring &&
        unpack_packages "$folder" trixie "$drivers/keyring$keyring" spirv-headers
    } || {
      echo "The build goes on with the machine's own SPIRV-Headers." >&2
      return 0
    }
    touch "$folder/.complete"
  fi
  export CMAKE_INCLUDE_PATH=${CMAKE_INCLUDE_PATH:+$CMAKE_INCLUDE_PATH:}$folder/usr/include
}

offer_spirv_headers
