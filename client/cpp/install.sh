#!/usr/bin/env bash
# Copies the built library and its public headers into FOLDER, and writes the flags that use them.
# Usage: install.sh TOOLCHAIN_PREFIX FOLDER. Run it by `./dev cpp-library FOLDER`.
set -euo pipefail
prefix=$1
mkdir -p "$2/include" "$2/lib/pkgconfig"
folder=$(realpath "$2")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

compiler=$prefix/bin/x86_64-conda-linux-gnu-c++
"$compiler" -std=c++20 -MM -I. -isystem "$prefix/include" client/cpp/headrace.h |
  grep -o '[a-z_0-9/]*\.h\b' | sort -u | xargs cp --parents --target-directory "$folder/include"
install -m 755 bazel-bin/client/cpp/libheadrace.so "$folder/lib"

# The prebuilt Abseil needs NDEBUG. Both kinds of file take a backslash before a space.
here=$(printf %q "$folder") there=$(printf %q "$prefix")
compile="-std=c++20 -DNDEBUG -I$here/include -isystem $there/include"
link="-L$here/lib -L$there/lib -Wl,-rpath,$here/lib -Wl,-rpath,$there/lib"
link+=" -Wl,-rpath-link,$there/lib -pthread -lheadrace"
link+=$(printf ' -labsl_%s' base cord raw_logging_internal status statusor strings time)

echo "$compile $link" >"$folder/flags"
cat >"$folder/lib/pkgconfig/headrace.pc" <<EOF
cxx=$compiler

Name: headrace
Description: Headrace's C++ client
Version: 0.1.0
Cflags: $compile
Libs: $link
EOF
printf 'Build a program with:\n  %q main.cc @%q\n' "$compiler" "$folder/flags"
