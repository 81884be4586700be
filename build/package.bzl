"""The shape of every C++ package: one library from its sources, and one binary from its tests."""

load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

# For code whose speed does not matter. It compiles about three times as fast.
UNOPTIMIZED = ["-O0", "-U_FORTIFY_SOURCE"]

def headrace_package(name, deps, visibility, test_deps = [], apart = [], **library_args):
    """Declares the library `name`, and `name`_test if the folder has *_test.cc files.

    Args:
      name: The folder's name.
      deps: What the library needs.
      visibility: Who may use the library.
      test_deps: What else the tests need.
      apart: Files that belong to another library of the folder.
      **library_args: Passed on to cc_library.
    """
    tests = native.glob(["*_test.cc"], allow_empty = True)
    cc_library(
        name = name,
        srcs = native.glob(["*.cc"], exclude = tests + apart),
        hdrs = native.glob(["*.h"], exclude = apart),
        linkstatic = True,  # Nothing loads a package's own shared library.
        deps = deps,
        visibility = visibility,
        **library_args
    )
    if tests:
        cc_test(
            name = name + "_test",
            srcs = tests,
            copts = UNOPTIMIZED,
            deps = [":" + name, "@conda//:gtest_main"] + test_deps,
        )
