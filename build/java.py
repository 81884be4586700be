"""Builds the Java client with javac and Debian's jars, and prints the jar's path."""

import argparse
import filecmp
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import debian

ROOT = Path(__file__).resolve().parents[1]
CLIENT = ROOT / "client/java"
# Maven keeps to other names in the same folder.
WORK = CLIENT / "target/javac"
JAR = CLIENT / "target/headrace.jar"
TEST_JAR = CLIENT / "target/headrace-tests.jar"
PROTOS = [f"protos/{name}.proto" for name in ("tensor", "graph", "config", "master", "op_table")]
# What a newer protoc writes does not compile against Debian's protobuf.jar.
PROTOC = Path("/usr/bin/protoc")
NETTY = "buffer codec codec-http codec-http2 common handler handler-proxy resolver transport"
GRPC = "api context core netty protobuf protobuf-lite stub"
RUNTIME_PACKAGES = {
    "libgrpc-java": [f"grpc-{name}" for name in GRPC.split()],
    "libnetty-java": [f"netty-{name}" for name in NETTY.split()],
    "libprotobuf-java": ["protobuf"],
    "libguava-java": ["guava"],
    "liberror-prone-java": ["error_prone_annotations"],
    "libperfmark-java": ["perfmark-api"],
}
TEST_PACKAGES = {
    "junit5": ["junit-platform-console-standalone", "junit-jupiter-api", "apiguardian-api"],
    "libgoogle-gson-java": ["gson"],
}
# A short-lived JVM starts sooner with these.
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


def jars(packages: dict[str, list[str]]) -> list[Path]:
    return [Path(f"/usr/share/java/{jar}.jar") for names in packages.values() for jar in names]


def missing_packages() -> list[str]:
    packages = RUNTIME_PACKAGES | TEST_PACKAGES
    present = {name: all(map(Path.exists, jars({name: packages[name]}))) for name in packages}
    present |= {"protobuf-compiler": PROTOC.exists()}
    present |= {"default-jdk-headless": shutil.which("javac") is not None}
    return [name for name, found in present.items() if not found]


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode != 0:
        sys.exit(1)


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def javac(sources: Path, classes: Path, class_path: Sequence[Path], flags: Sequence[str]) -> None:
    run(
        *("javac", "--release=17", "-encoding", "UTF-8", "-proc:none", *flags),
        *(f"-J{flag}" for flag in QUICK_JVM),
        *("-cp", os.pathsep.join(map(str, class_path)), "-d", fresh(classes)),
        *sorted(sources.rglob("*.java")),
    )


def pack(jar: Path, folders: Sequence[Path], class_path: Sequence[Path]) -> None:
    """The manifest names the dependencies, so that the jar alone makes a class path."""
    manifest = WORK / "manifest"
    manifest.write_text("Class-Path: " + "\n  ".join(path.as_uri() for path in class_path) + "\n")
    contents = [word for folder in folders for word in ("-C", str(folder), ".")]
    run("jar", "--create", "--file", jar, "--manifest", manifest, *contents)


def build_messages() -> Path:
    """They take longest to compile, so their classes are kept until their sources change."""
    sources, compiled, classes = fresh(WORK / "protos"), WORK / "compiled-protos", WORK / "messages"
    run(PROTOC, f"--java_out={sources}", *PROTOS)
    names = [str(path.relative_to(sources)) for path in sources.rglob("*.java")]
    if filecmp.cmpfiles(sources, compiled, names, shallow=False)[0] != names:
        shutil.rmtree(compiled, ignore_errors=True)
        javac(sources, classes, jars(RUNTIME_PACKAGES), ["-nowarn"])
        sources.rename(compiled)
    return classes


def lint() -> bool:
    """Passes, with a message, where the packages cannot be had."""
    status = subprocess.run([sys.executable, __file__, "--lint"], check=False).returncode
    return status in (0, debian.UNAVAILABLE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", action="store_true", help=f"also build {TEST_JAR.name}")
    parser.add_argument("--lint", action="store_true", help="fail on warnings, and pack nothing")
    args = parser.parse_args()
    debian.require("The Java client", missing_packages)
    flags = ["-Xlint:all", "-Xdoclint:all,-missing", "-Werror"] if args.lint else []
    runtime, messages, classes = jars(RUNTIME_PACKAGES), build_messages(), WORK / "classes"
    javac(CLIENT / "src/main/java", classes, [messages, *runtime], flags)
    if args.tests or args.lint:
        class_path = [classes, messages, *runtime, *jars(TEST_PACKAGES)]
        javac(CLIENT / "src/test/java", WORK / "tests", class_path, flags)
    if args.lint:
        javac(CLIENT / "example", WORK / "example", class_path, flags)
        return
    pack(JAR, [classes, messages, CLIENT / "src/main/resources"], runtime)
    if args.tests:
        pack(TEST_JAR, [WORK / "tests"], [JAR, *jars(TEST_PACKAGES)])
    print(JAR)


if __name__ == "__main__":
    main()
