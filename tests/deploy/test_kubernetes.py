"""The Helm chart and the TFJob against a real kube-apiserver, and their pods under runc."""

import contextlib
import json
import sys
import uuid
from pathlib import Path

import pytest

import fit
from certificates import Authority
from cluster import QUIET_ENVIRONMENT, ROOT
from containers import Container
from kubernetes import command_of, settings_of, start_control_plane, write_secret
from machines import Machine, network, wait_for

CHART = ROOT / "deploy/helm/headrace"


class Namespace:
    """Admits only pods that meet the `restricted` security standard."""

    def __init__(self, machine):
        self.machine, self.name = machine, f"test-{uuid.uuid4().hex[:8]}"
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        self.create("Namespace", metadata={"name": self.name, "labels": labels})

    def kubectl(self, *arguments, **options):
        command = ["kubectl", f"--namespace={self.name}", *arguments, "--output=json"]
        return json.loads(self.machine.output(*command, **options))

    def create(self, kind, **fields):
        manifest = json.dumps({"apiVersion": "v1", "kind": kind, **fields})
        return self.kubectl("create", "--validate=strict", "--filename=-", stdin=manifest)

    def get(self, kinds):
        return {item["metadata"]["name"]: item for item in self.kubectl("get", kinds)["items"]}

    def helm(self, verb, release, values):
        arguments = [release, CHART, f"--namespace={self.name}", "--values=-"]
        return self.machine.run("helm", verb, *arguments, stdin=json.dumps(values))

    def install(self, release, values, pods):
        """Helm's notes, and the pods that the StatefulSet controller makes."""
        done = self.helm("install", release, values)
        assert done.returncode == 0, done.stderr
        assert "Warning" not in done.stderr
        wait_for(lambda: len(self.get("pods")) == pods, lambda: str(self.get("events")))
        return done.stdout, self.get("pods")

    def host_of(self, pod):
        """Its name in the cluster's DNS, which it has only if a headless Service selects it."""
        spec, service = pod["spec"], self.get("services")[pod["spec"]["subdomain"]]["spec"]
        assert service["clusterIP"] == "None"
        assert selects(service["selector"], pod)
        return f"{spec['hostname']}.{spec['subdomain']}.{self.name}.svc.cluster.local"


def selects(labels, pod):
    return labels.items() <= pod["metadata"]["labels"].items()


@pytest.fixture(scope="module")
def control_plane(tmp_path_factory):
    with Machine(tmp_path_factory.mktemp("kubernetes")) as machine:
        start_control_plane(machine)
        yield machine


@pytest.fixture
def namespace(control_plane):
    return Namespace(control_plane)


@contextlib.contextmanager
def running(image, namespace, pods, folder):
    """Gives a machine for clients, and the pods' containers once their probes pass."""
    hosts, secrets = (
        {namespace.host_of(pod): pod for pod in pods.values()},
        namespace.get("secrets"),
    )
    with network(folder, list(hosts)) as machines, contextlib.ExitStack() as stack:
        containers = []
        for host, pod in hosts.items():
            [spec] = pod["spec"]["containers"]
            assert spec["image"] == image.name
            container = Container(image, machines[host], settings_of(pod, secrets, folder))
            containers.append(stack.enter_context(container))
            container.wait_until_passes(spec["startupProbe"]["exec"]["command"])
            for probe in ("readinessProbe", "livenessProbe"):
                assert container.run(*spec[probe]["exec"]["command"]).returncode == 0
        yield machines["hub"], containers


def test_the_default_release_trains_with_mutual_tls(image, namespace, tmp_path):
    notes, pods = namespace.install("demo", {}, pods=3)
    target = f"grpcs://{namespace.host_of(pods['demo-worker-0'])}:2222"
    assert target in notes
    files = write_secret(namespace.get("secrets")["demo-client"], tmp_path / "client")
    anonymous = {"HEADRACE_TLS_CA": f"{files}/ca.crt", "HEADRACE_TLS_SERVER_NAME": "headrace"}
    identity = {"HEADRACE_TLS_CERT": f"{files}/tls.crt", "HEADRACE_TLS_KEY": f"{files}/tls.key"}
    with running(image, namespace, pods, tmp_path) as (client, containers):
        assert set(fit.train(client, target, anonymous | identity)) == {
            "ps:0",
            "worker:0",
            "worker:1",
        }
        assert (tmp_path / "demo-checkpoints/model.index").exists()
        devices = [image.root / "opt/headrace/bin/headrace", "devices", target]
        assert client.run(*devices, env=anonymous | identity).returncode == 0
        assert client.run(*devices, env=anonymous).returncode == 1
        assert "/job:worker" in containers[0].run("headrace", "status").stdout
        assert [container.stop() for container in containers] == [0, 0, 0]


def test_the_policy_admits_only_tasks_and_labelled_clients(namespace):
    monitors = [{"namespaceSelector": {"matchLabels": {"team": "metrics"}}}]
    _, pods = namespace.install("demo", {"networkPolicy": {"monitors": monitors}}, pods=3)
    policy = namespace.get("networkpolicies")["demo"]["spec"]
    assert all(selects(policy["podSelector"]["matchLabels"], pod) for pod in pods.values())
    tasks = {"podSelector": policy["podSelector"]}
    clients = {"podSelector": {"matchLabels": {"demo-client": "true"}}}
    admitted = {rule["ports"][0]["port"]: rule["from"] for rule in policy["ingress"]}
    assert admitted == {2222: [tasks, clients], 8080: [clients, *monitors]}
    reached = {rule["ports"][0]["port"]: rule.get("to") for rule in policy["egress"]}
    assert reached == {2222: [tasks], 53: None}


def test_an_upgrade_keeps_the_certificates(namespace):
    def certificates():
        return [namespace.get("secrets")[name]["data"] for name in ("demo-tls", "demo-client")]

    namespace.install("demo", {}, pods=3)
    before = certificates()
    assert namespace.helm("upgrade", "demo", {"jobs": {"worker": {"replicas": 3}}}).returncode == 0
    assert certificates() == before
    wait_for(lambda: "demo-worker-2" in namespace.get("pods"), namespace.machine.log)


def test_a_release_without_tls_serves_on_another_port(image, namespace, tmp_path):
    values = {"tls": {"enabled": False}, "port": 3000, "httpPort": 0, "logFormat": "json"}
    values |= {"jobs": {"ps": {"replicas": 0}, "worker": {"replicas": 1}}}
    values |= {key: {"enabled": False} for key in ("checkpoints", "networkPolicy")}
    _, pods = namespace.install("open", values, pods=1)
    assert not namespace.get("networkpolicies,persistentvolumeclaims")
    with running(image, namespace, pods, tmp_path) as (_, [container]):
        target = f"grpc://{container.machine.name}:3000"
        assert "/job:worker" in container.run("headrace", "devices", target).stdout


def test_values_reach_the_pods_as_text(namespace):
    text = ["$(TASK_INDEX)", "$$", "a: b # \"c\" 'd'", "{{ .Values }}", "x\n- y", "<no value> é"]
    job = {"replicas": 1, "gpus": 2, "extraArgs": text, "podAnnotations": {"note": "".join(text)}}
    job |= {"nodeSelector": {"pool": "007"}, "resources": {"limits": {"memory": "8Gi"}}}
    job |= {"volumes": [{"name": "data", "emptyDir": {}}]}
    job |= {"volumeMounts": [{"name": "data", "mountPath": "/checkpoints/data"}]}
    values = {
        "jobs": {"ps": None, "worker": None, "on": job, "parameter_server": {"replicas": 1}},
        "image": {"repository": "example/headrace", "tag": "1.10", "pullSecrets": ["123"]},
        "tls": {"existingSecret": "true", "serverName": "1e3"},
        "checkpoints": {"existingClaim": "null"},
        "fileRoot": "/a b/$(HOME)",
        "fullnameOverride": "no",
    }
    _, pods = namespace.install("1.5", values, pods=2)
    pod, other = pods["no-on-0"], pods["no-parameter-server-0"]
    command, [container] = command_of(pod), pod["spec"]["containers"]
    assert command[-len(text) :] == text
    assert {"--job=on", "--file-root=/a b/$(HOME)", "--tls-server-name=1e3"} <= set(command)
    assert pod["metadata"]["annotations"] == job["podAnnotations"]
    assert pod["spec"]["nodeSelector"] == job["nodeSelector"]
    tls, checkpoints, data = pod["spec"]["volumes"]
    assert (tls["secret"]["secretName"], data) == ("true", job["volumes"][0])
    assert checkpoints["persistentVolumeClaim"]["claimName"] == "null"
    assert not namespace.get("persistentvolumeclaims")
    assert container["image"] == "example/headrace:1.10-cuda"
    assert container["resources"]["limits"] == {"cpu": "2", "memory": "8Gi", "nvidia.com/gpu": "2"}
    assert other["spec"]["containers"][0]["resources"]["limits"] == {"cpu": "2", "memory": "4Gi"}
    assert "--job=parameter_server" in command_of(other)


@pytest.mark.parametrize(
    ("release", "values", "cause"),
    [
        ("demo", {"replicas": 3}, "replicas"),
        ("demo", {"jobs": {"worker": {"replicas": -1}}}, "/jobs/worker/replicas"),
        ("demo", {"jobs": {"worker": {"gpu": 1}}}, "gpu"),
        ("demo", {"jobs": {"a;b=c": {"replicas": 1}}}, "a;b=c"),
        ("demo", {"jobs": {"ps": None, "worker": {"replicas": 0}}}, "No job has any replicas"),
        ("demo", {"clusterDomain": "a,b"}, "clusterDomain"),
        ("demo", {"port": 8080}, "must differ"),
        ("1.5", {}, "set fullnameOverride"),
        ("a" * 50, {}, "52 characters"),
    ],
)
def test_bad_values_are_refused(control_plane, release, values, cause):
    done = control_plane.run("helm", "template", release, CHART, "-f-", stdin=json.dumps(values))
    assert done.returncode == 1
    assert cause in done.stderr


def add_training_image(settings):
    """Makes do with this machine's system and Python in place of a user's own image."""
    python = Path(sys.prefix)
    for folder in ("/bin", "/lib", "/lib64", "/usr", python):
        settings.read_only_volumes[str(folder)] = Path(folder).resolve()
    settings.read_only_volumes["/app"] = ROOT / "deploy/kubeflow"
    settings.env |= QUIET_ENVIRONMENT | {"PATH": f"/opt/headrace/bin:{python}/bin:/usr/bin"}


def test_the_tfjob_trains_with_stock_tensorflow(image, namespace, tmp_path):
    """Does the operator's part: a pod for each replica, with its TF_CONFIG. One worker is run."""
    file = f"--filename={ROOT}/deploy/kubeflow/tfjob.yaml"
    replicas = namespace.kubectl("label", "--local", file, "read=true")["spec"]["tfReplicaSpecs"]
    cluster = {
        kind.lower(): [
            f"{kind.lower()}-{i}.{namespace.name}.svc:2222" for i in range(job["replicas"])
        ]
        for kind, job in replicas.items()
    }
    authority = Authority(tmp_path / "authority")
    certificate, key = authority.issue("tasks", ["headrace"])
    files = {"ca.crt": authority.certificate, "tls.crt": certificate, "tls.key": key}
    contents = {name: path.read_text() for name, path in files.items()}
    namespace.create("Secret", metadata={"name": "headrace-tls"}, stringData=contents)
    settings, hosts = {}, {job: cluster[job][0].removesuffix(":2222") for job in cluster}
    for kind, replica in replicas.items():
        job = kind.lower()
        pod = namespace.create("Pod", metadata={"name": job}, spec=replica["template"]["spec"])
        settings[job] = settings_of(pod, namespace.get("secrets"), tmp_path)
        config = {"cluster": cluster, "task": {"type": job, "index": 0}, "environment": "cloud"}
        settings[job].env["TF_CONFIG"] = json.dumps(config)
    add_training_image(settings["worker"])
    with (
        network(tmp_path, list(hosts.values())) as machines,
        Container(image, machines[hosts["ps"]], settings["ps"]) as server,
        Container(image, machines[hosts["worker"]], settings["worker"]) as worker,
    ):
        server.wait_until_passes(["headrace", "health"])
        assert worker.wait() == 0, worker.machine.log()
        assert "slope 3.00" in worker.machine.log()
    assert (tmp_path / "checkpoints/fit-line/model.ckpt-200.index").exists()
