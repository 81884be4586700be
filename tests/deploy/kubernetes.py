"""A real Kubernetes control plane without nodes, and a stand-in for the kubelet."""

import base64
import json
import os
import re
import secrets
from collections.abc import Mapping
from pathlib import Path

from certificates import Authority
from containers import Settings
from machines import Machine

UNITS = {"": 1, "m": 0.001, "Mi": 1 << 20, "Gi": 1 << 30}


def start_control_plane(machine: Machine) -> None:
    """On the machine's loopback interface. Its kubectl and helm then talk to it."""
    authority = Authority(machine.folder)
    (certificate, key), token = authority.issue("apiserver"), secrets.token_hex()
    (machine.folder / "tokens").write_text(f"{token},test,1\n")
    server = {"server": "https://127.0.0.1:6443", "certificate-authority": "ca.pem"}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "test", "cluster": server}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (machine.folder / "kubeconfig").write_text(json.dumps(config))
    machine.env["KUBECONFIG"] = str(machine.folder / "kubeconfig")
    machine.start("etcd", "--data-dir=etcd")
    machine.start(
        *("kube-apiserver", "--etcd-servers=http://127.0.0.1:2379", "--token-auth-file=tokens"),
        *("--bind-address=127.0.0.1", "--advertise-address=127.0.0.1"),
        *("--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.96.0.0/24"),
        *(f"--tls-cert-file={certificate}", f"--tls-private-key-file={key}"),
        f"--service-account-key-file={certificate}",
        f"--service-account-signing-key-file={key}",
        *("--service-account-issuer=test", "--disable-admission-plugins=ServiceAccount"),
    )
    machine.wait_until(lambda: machine.run("kubectl", "get", "--raw=/readyz").returncode == 0)
    machine.start(
        *("kube-controller-manager", "--kubeconfig=kubeconfig", "--secure-port=0"),
        *("--leader-elect=false", "--controllers=statefulset-controller"),
    )


def expand(text: str, env: Mapping[str, str]) -> str:
    """Kubernetes' rule for commands: $(NAME) is a variable, if there is one, and $$ is $."""
    return re.sub(r"\$\$|\$\(([^)]*)\)", lambda m: env.get(m[1], m[0]) if m[1] else "$", text)


def quantity(text: str) -> float:
    number, unit = re.fullmatch(r"([\d.]+)(\w*)", text).groups()
    return float(number) * UNITS[unit]


def write_secret(secret: dict, folder: Path, mode: int = 0o600, group: int = 0) -> Path:
    folder.mkdir(exist_ok=True)
    for name, value in secret["data"].items():
        (folder / name).write_bytes(base64.b64decode(value))
        (folder / name).chmod(mode)
        os.chown(folder / name, 0, group)
    return folder


def environment_of(pod: dict) -> dict[str, str]:
    env = {}
    for variable in pod["spec"]["containers"][0]["env"]:
        if "value" in variable:
            env[variable["name"]] = expand(variable["value"], env)
        else:
            path = variable["valueFrom"]["fieldRef"]["fieldPath"]
            label = re.fullmatch(r"metadata\.labels\['(.+)'\]", path)[1]
            env[variable["name"]] = pod["metadata"]["labels"][label]
    return env


def command_of(pod: dict) -> list[str]:
    [container] = pod["spec"]["containers"]
    words = container["command"] + container.get("args", [])
    return [expand(word, environment_of(pod)) for word in words]


def settings_of(pod: dict, secrets_by_name: Mapping[str, dict], folder: Path) -> Settings:
    """How a kubelet would start the pod's container, with its volumes in `folder`."""
    [container], user = pod["spec"]["containers"], pod["spec"]["securityContext"]
    sources = {}
    for volume in pod["spec"].get("volumes", []):
        own = folder / f"{pod['metadata']['name']}-{volume['name']}"
        if secret := volume.get("secret"):
            contents = secrets_by_name[secret["secretName"]]
            source = write_secret(contents, own, secret["defaultMode"], user["fsGroup"])
        else:
            claim = volume.get("persistentVolumeClaim")
            source = folder / claim["claimName"] if claim else own
            source.mkdir(exist_ok=True)
            os.chown(source, 0, user["fsGroup"])
        source.chmod(0o755 if secret else 0o2775)
        sources[volume["name"]] = source
    settings = Settings(
        command_of(pod), environment_of(pod), (user["runAsUser"], user["runAsGroup"])
    )
    for mount in container.get("volumeMounts", []):
        volumes = settings.read_only_volumes if mount.get("readOnly") else settings.volumes
        volumes[mount["mountPath"]] = sources[mount["name"]]
    if limits := container["resources"].get("limits"):
        settings.cpus, settings.memory = quantity(limits["cpu"]), int(quantity(limits["memory"]))
    return settings
