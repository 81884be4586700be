workspace(name = "headrace")

load("//build:repositories.bzl", "conda_repository", "offline_stubs")

conda_repository(
    name = "conda",
    build_file = "//build:conda.BUILD",
    pins = "//build:toolchain.txt",
)

offline_stubs()
