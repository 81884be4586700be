load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

exports_files([
    "bin/grpc_cpp_plugin",
    "bin/protoc",
])

cc_library(
    name = "base",
    includes = ["include"],
    linkopts = [
        "-L%{prefix}/lib",
        "-Wl,-rpath,%{prefix}/lib",
        "-pthread",
    ],
)

cc_library(
    name = "absl",
    hdrs = glob(["include/absl/**"]),
    linkopts = ["-l" + path[len("lib/lib"):-len(".so")] for path in glob(
        ["lib/libabsl_*.so"],
        exclude = [
            "lib/*matchers*",
            "lib/*mock*",
            "lib/*test*",
        ],
    )],
    deps = [":base"],
)

cc_library(
    name = "protobuf",
    hdrs = glob([
        "include/google/protobuf/**",
        "include/utf8_*.h",
    ]),
    linkopts = [
        "-lprotobuf",
        "-lutf8_validity",
    ],
    deps = [":absl"],
)

cc_library(
    name = "grpc",
    hdrs = glob([
        "include/grpc/**",
        "include/grpcpp/**",
    ]),
    linkopts = [
        "-lgrpc++",
        "-lgrpc",
        "-lgpr",
    ],
    deps = [":protobuf"],
)

cc_library(
    name = "grpc_reflection",
    linkopts = ["-lgrpc++_reflection"],
    deps = [":grpc"],
)

cc_library(
    name = "openssl",
    hdrs = glob(["include/openssl/**"]),
    linkopts = [
        "-lssl",
        "-lcrypto",
    ],
    deps = [":base"],
)

cc_library(
    name = "httplib",
    hdrs = ["include/httplib.h"],
    defines = ["CPPHTTPLIB_OPENSSL_SUPPORT"],
    deps = [":openssl"],
)

cc_library(
    name = "prometheus",
    hdrs = glob(["include/prometheus/**"]),
    linkopts = ["-lprometheus-cpp-core"],
    deps = [":base"],
)

cc_library(
    name = "eigen",
    hdrs = glob(["include/eigen3/**"]),
    defines = ["EIGEN_DONT_PARALLELIZE"],
    includes = ["include/eigen3"],
)

cc_library(
    name = "spdlog",
    hdrs = glob([
        "include/spdlog/**",
        "include/fmt/**",
    ]),
    defines = [
        "SPDLOG_COMPILED_LIB",
        "SPDLOG_FMT_EXTERNAL",
        "SPDLOG_SHARED_LIB",
    ],
    linkopts = [
        "-lspdlog",
        "-lfmt",
    ],
    deps = [":base"],
)

cc_library(
    name = "onednn",
    hdrs = glob(["include/oneapi/dnnl/**"]),
    linkopts = ["-ldnnl"],
    deps = [":base"],
)

cc_library(
    name = "highway",
    hdrs = glob(["include/hwy/**"]),
    defines = ["HWY_SHARED_DEFINE"],
    linkopts = ["-lhwy"],
    deps = [":base"],
)

cc_library(
    name = "cli11",
    hdrs = glob(["include/CLI/**"]),
    deps = [":base"],
)

cc_library(
    name = "json",
    hdrs = glob(["include/nlohmann/**"]),
    deps = [":base"],
)

cc_library(
    name = "leveldb",
    hdrs = glob(["include/leveldb/**"]),
    linkopts = ["-lleveldb"],
    deps = [":base"],
)

cc_library(
    name = "crc32c",
    hdrs = glob(["include/crc32c/**"]),
    linkopts = ["-lcrc32c"],
    deps = [":base"],
)

cc_library(
    name = "re2",
    hdrs = glob(["include/re2/**"]),
    linkopts = ["-lre2"],
    deps = [":absl"],
)

cc_library(
    name = "zlib",
    hdrs = [
        "include/zconf.h",
        "include/zlib.h",
    ],
    linkopts = ["-lz"],
    deps = [":base"],
)

cc_library(
    name = "jpeg",
    hdrs = [
        "include/jconfig.h",
        "include/jerror.h",
        "include/jmorecfg.h",
        "include/jpeglib.h",
    ],
    linkopts = ["-ljpeg"],
    deps = [":base"],
)

cc_library(
    name = "png",
    hdrs = glob(["include/png*.h"]),
    linkopts = ["-lpng"],
    deps = [":zlib"],
)

cc_library(
    name = "gif",
    hdrs = ["include/gif_lib.h"],
    linkopts = ["-lgif"],
    deps = [":base"],
)

cc_library(
    name = "libfuzzer",
    srcs = glob(["lib/clang/*/lib/linux/libclang_rt.fuzzer-x86_64.a"]),
)

cc_library(
    name = "gtest",
    hdrs = glob([
        "include/gmock/**",
        "include/gtest/**",
    ]),
    linkopts = [
        "-lgmock",
        "-lgtest",
    ],
    deps = [":base"],
)

cc_library(
    name = "gtest_main",
    linkopts = ["-lgtest_main"],
    deps = [":gtest"],
)
