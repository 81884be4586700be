"""Builds deploy/Dockerfile with buildah, writes the image to dist/ and prints its path."""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any

import conda
import debian
from bundle import GLIBC, GLIBC_PACKAGE, ROOT, bundle, copy_relocated, write_licenses
from package import DIST, VERSION, anonymous

CONTEXT = DIST / "image"
SYSROOT = conda.PREFIX / "x86_64-conda-linux-gnu/sysroot"
SETTINGS = {
    "passwd": "root:x:0:0::/:/sbin/nologin\nheadrace:x:65532:65532::/checkpoints:/sbin/nologin\n",
    "group": "root:x:0:\nheadrace:x:65532:\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n",
}
MEDIA_TYPE = "application/vnd.oci.image"


def write_minimal_system(root: Path) -> None:
    """The pinned glibc, so that the image holds nothing of the machine that built it."""
    for name in ("ld-linux-x86-64.so.2", *GLIBC):
        copy_relocated(SYSROOT / "lib64" / name, root / "lib64" / name)
    (root / "etc/ssl/certs").mkdir(parents=True)
    shutil.copyfile(conda.PREFIX / "ssl/cacert.pem", root / "etc/ssl/certs/ca-certificates.crt")
    for name, text in SETTINGS.items():
        (root / "etc" / name).write_text(text)
    packages = [conda.packages()[name] for name in (GLIBC_PACKAGE, "ca-certificates")]
    write_licenses(root / "usr/share/licenses", packages)


def write_context(server: Path, plugin: Path | None, from_scratch: bool) -> None:
    shutil.rmtree(CONTEXT, ignore_errors=True)
    bundle(CONTEXT / "root/opt/headrace", server, plugins=[plugin] if plugin else [])
    if from_scratch:
        write_minimal_system(CONTEXT / "root")
    (CONTEXT / "empty").mkdir()
    for path in CONTEXT.rglob("*"):  # The image's user must read them, whatever the umask.
        path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)


def build(work: Path, base: str | None) -> Path:
    """A folder with the manifest and the blobs, in Docker's format: OCI's has no health check."""
    buildah = ["buildah", "--storage-driver=vfs", f"--root={work}/root", f"--runroot={work}/run"]

    def run(*arguments: str) -> None:
        if subprocess.run([*buildah, *arguments], cwd=ROOT, stdout=sys.stderr).returncode:
            sys.exit(f"buildah {arguments[0]} failed")

    source = [f"--build-arg=BASE={base}"] if base else ["--pull-never"]
    options = ["--quiet", "--format=docker", "--isolation=chroot", "--file=deploy/Dockerfile"]
    try:
        run("build", *options, *source, "--tag=headrace", ".")
        run("push", "--quiet", "--disable-compression=false", "headrace", f"dir:{work}/blobs")
    finally:
        run("rmi", "--all", "--force")  # Without root, only buildah may delete its files.
    return work / "blobs"


def write_oci_archive(blobs: Path, tag: str, path: Path) -> None:
    """Keeps Docker's configuration, which is OCI's with further fields, and so the health check."""
    layout = blobs.with_name("layout")
    (layout / "blobs/sha256").mkdir(parents=True)

    def add(contents: Path, kind: str) -> dict[str, Any]:
        with contents.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        size = contents.rename(layout / "blobs/sha256" / digest).stat().st_size
        return {"mediaType": f"{MEDIA_TYPE}.{kind}", "digest": f"sha256:{digest}", "size": size}

    def blob(descriptor: dict[str, Any]) -> str:
        return str(descriptor["digest"]).removeprefix("sha256:")

    built = json.loads((blobs / "manifest.json").read_text())
    config = add(blobs / blob(built["config"]), "config.v1+json")
    # A base image may have one layer several times.
    names = [blob(layer) for layer in built["layers"]]
    layers = {name: add(blobs / name, "layer.v1.tar+gzip") for name in set(names)}
    manifest = {"schemaVersion": 2, "mediaType": f"{MEDIA_TYPE}.manifest.v1+json"}
    manifest |= {"config": config, "layers": [layers[name] for name in names]}
    (blobs / "manifest.json").write_text(json.dumps(manifest))
    entry = add(blobs / "manifest.json", "manifest.v1+json")
    entry["annotations"] = {"org.opencontainers.image.ref.name": f"headrace:{tag}"}
    files = {
        "oci-layout": {"imageLayoutVersion": "1.0.0"},
        "index.json": {"schemaVersion": 2, "manifests": [entry]},
        # What `docker load` reads.
        "manifest.json": [
            {
                "Config": f"blobs/sha256/{blob(config)}",
                "RepoTags": [f"headrace:{tag}"],
                "Layers": [f"blobs/sha256/{name}" for name in names],
            }
        ],
    }
    for name, contents in files.items():
        (layout / name).write_text(json.dumps(contents))
    with tarfile.open(path, "w") as archive:
        for item in sorted(layout.iterdir()):
            archive.add(item, item.name, filter=anonymous)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev image [--cuda]", description=__doc__)
    parser.add_argument("server", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--cuda", type=Path, metavar="PLUGIN", help=argparse.SUPPRESS)
    parser.add_argument("--base", metavar="IMAGE", help="build on this image, which has glibc")
    parser.add_argument(
        "--context", action="store_true", help="only write dist/image, for another builder"
    )
    args = parser.parse_args()
    if args.cuda and not (args.base or args.context):
        parser.error("the CUDA variant needs --base, an image with cuBLAS 13 and cuDNN 9")
    write_context(args.server, args.cuda, from_scratch=not (args.cuda or args.base))
    if args.context:
        print(CONTEXT)
        return
    debian.require_programs("./dev image", {"buildah": "buildah"})
    variant = "-cuda" if args.cuda else ""
    path = DIST / f"headrace{variant}-image.tar"
    with tempfile.TemporaryDirectory() as work:
        write_oci_archive(build(Path(work), args.base), VERSION + variant, path)
    print(path)


if __name__ == "__main__":
    main()
