"""The shape of every C++ package: one library from its sources, and one binary from its tests."""

load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//build/precompiled:defs.bzl", "precompiled_copts", "precompiled_deps", "precompiled_header")

# For code whose speed does not matter. It compiles about three times as fast.
UNOPTIMIZED = ["-O0", "-U_FORTIFY_SOURCE"]

# With fewer files, a header of a package's own takes longer to precompile than it saves.
_FILES_WORTH_A_HEADER = 8

def headrace_test(name, deps, **test_args):
    """A cc_test, made quick to compile."""
    header = "//build/precompiled:for_tests"
    cc_test(
        name = name,
        copts = UNOPTIMIZED + precompiled_copts(header),
        deps = deps + precompiled_deps(header),
        **test_args
    )

def _header_for(copts, sources):
    """The label of a header that is precompiled with these flags, or None."""
    package = native.package_name()
    is_kernel = package.startswith("kernels")
    if not copts:
        return "//build/precompiled:" + ("for_kernels" if is_kernel else "for_server")
    if copts == ["-O1"]:
        return "//build/precompiled:for_messages"
    if copts == UNOPTIMIZED:
        return "//build/precompiled:for_tests"
    if len(sources) < _FILES_WORTH_A_HEADER:
        return None
    precompiled_header(
        name = "precompiled",
        copts = copts,
        header = "standard" if is_kernel else "protobuf",
    )
    return "//%s:precompiled" % package

def headrace_package(
        name,
        deps,
        visibility,
        test_deps = [],
        apart = [],
        copts = [],
        implementation_deps = [],
        **library_args):
    """Declares the library `name`, and `name`_test if the folder has *_test.cc files.

    Args:
      name: The folder's name.
      deps: What the library needs.
      visibility: Who may use the library.
      test_deps: What else the tests need.
      apart: Files that belong to another library of the folder.
      copts: The library's own compiler flags.
      implementation_deps: What only its .cc files need.
      **library_args: Passed on to cc_library.
    """
    tests = native.glob(["*_test.cc"], allow_empty = True)
    sources = native.glob(["*.cc"], exclude = tests + apart)
    header = _header_for(copts, sources)
    cc_library(
        name = name,
        srcs = sources,
        hdrs = native.glob(["*.h"], exclude = apart),
        copts = copts + (precompiled_copts(header) if header else []),
        implementation_deps = implementation_deps + (precompiled_deps(header) if header else []),
        linkstatic = True,  # Nothing loads a package's own shared library.
        deps = deps,
        visibility = visibility,
        **library_args
    )
    if tests:
        headrace_test(
            name = name + "_test",
            srcs = tests,
            deps = [":" + name, "@conda//:gtest_main"] + test_deps,
        )
