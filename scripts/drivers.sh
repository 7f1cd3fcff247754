# shellcheck shell=bash
# Unpacks Mesa (Debian 13) and Intel's GPU compiler (Debian 12) into the user's cache, each with all that it needs.
# Nothing is installed, and neither root nor a namespace is needed.

drivers=${XDG_CACHE_HOME:-$HOME/.cache}/ocl2spv/debian

# The archives from which this machine takes its own release. This works before the first `apt-get update`.
debian_mirrors() {
  # shellcheck disable=SC2016 # These variables are apt's.
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' 'Component: main' |
    awk '$1 ~ /^(bookworm|trixie|(old)*stable)$/ && !seen[$2]++ { print $2 }'
}

# unpack_packages FOLDER SUITE KEYRING PACKAGE...
unpack_packages() {
  local folder=$1 suite=$2 keyring=$3 state=$1/apt mirror package
  rm -rf "$folder"
  mkdir -p "$state"/{lists/partial,cache/archives/partial,empty} && touch "$state/status" || return
  cp "$keyring" "$state/debian.gpg" || return
  # The machine's proxies still apply, but not its sources, packages, pins or hooks.
  cat >"$state/config" <<END
#clear APT::Update;
#clear APT::Default-Release;
#clear APT::Architectures;
#clear Acquire::IndexTargets::deb::Contents-deb;
APT::Sandbox::User "$(id -un 2>/dev/null)";
Acquire::Languages "none";
Acquire::Retries "3";
Dir::Cache "$state/cache";
Dir::State { Lists "$state/lists"; status "$state/status"; extended_states "$state/extended_states"; };
Dir::Etc { SourceList "$state/sources.list"; SourceParts "$state/empty"; Trusted "$state/debian.gpg"; };
Dir::Etc { TrustedParts "$state/empty"; Preferences "$state/status"; PreferencesParts "$state/empty"; };
END
  local apt=(apt-get -qq -c "$state/config")
  for mirror in $(debian_mirrors); do
    echo "deb $mirror $suite main" >"$state/sources.list"
    "${apt[@]}" --error-on=any update || continue
    "${apt[@]}" --download-only --no-install-recommends install "${@:4}" || continue
    for package in "$state"/cache/archives/*.deb; do dpkg-deb -x "$package" "$folder" || return; done
    rm -rf "$state"
    return 0
  done
  rm -rf "$folder"
  echo "No Debian archive among apt's sources gave ${*:4} of $suite." >&2
  return 1
}

# The machine's own keyring may be older than Debian 13, so the current one comes along with ocloc.
unpack_ocloc() {
  unpack_packages "$drivers/ocloc" bookworm /usr/share/keyrings/debian-archive-keyring.gpg \
    intel-opencl-icd debian-archive-keyring || return
  scripts/ocloc --help >/dev/null
}

unpack_mesa() {
  local keyring=$drivers/ocloc/usr/share/keyrings/debian-archive-keyring.gpg
  [[ -e $keyring ]] || keyring=/usr/share/keyrings/debian-archive-keyring.gpg
  unpack_packages "$drivers/mesa" trixie "$keyring" mesa-opencl-icd clinfo \
    mesa-vulkan-drivers vulkan-validationlayers libvulkan1 || return
  # The folder of Mesa's builtin library is compiled in. A name of the same length lets with-mesa supply it.
  LC_ALL=C sed -i --follow-symlinks 's|/usr/lib/clc/spirv|/dev/fd/213//spirv|g' \
    "$drivers"/mesa/usr/lib/*/libRusticlOpenCL.so.1 || return
  [[ $(scripts/with-mesa "$drivers/mesa/usr/bin/clinfo" --list) == *llvmpipe* ]] && return
  echo "Mesa was unpacked, but shows no llvmpipe device." >&2
  return 1
}

# install_driver NAME VARIABLE SCRIPT: unless the user has set VARIABLE, sets it to the script that starts the driver.
# A failure is only recorded in driver_problems, since the other tests can still run.
driver_problems=
install_driver() {
  local problem
  [[ ${!2:-} || $driver_problems == *"$1 could not be set up"* ]] && return
  if [[ ! -e $drivers/$1/.complete ]]; then
    echo "Unpacking $1 into $drivers"
    if ! problem=$("unpack_$1" 2>&1 && touch "$drivers/$1/.complete" 2>&1); then
      driver_problems+="$1 could not be set up, so its tests are left out:"$'\n'"$problem"$'\n'
      return 0
    fi
  fi
  export "$2=$PWD/scripts/$3"
}

install_drivers() {
  install_driver ocloc OCL2SPV_OCLOC ocloc
  # An older cache has Mesa without Vulkan.
  [[ -e $drivers/mesa/usr/share/vulkan/icd.d ]] || rm -f "$drivers/mesa/.complete"
  install_driver mesa OCL2SPV_MESA with-mesa
  install_driver mesa OCL2SPV_VULKAN with-vulkan
  printf %s "$driver_problems" >&2
}
