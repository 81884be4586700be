"""The real image under runc, started as the Compose file says."""

import contextlib
import json

import pytest

import fit
from cluster import ROOT
from containers import Container, Settings
from machines import Machine, network

MEMORY = 512 << 20


@pytest.fixture
def services(tmp_path):
    with Machine(tmp_path / "compose") as machine:
        command = ["docker-compose", "--file", ROOT / "deploy/compose.yaml", "config"]
        printed = machine.output(*command, "--format=json", env={"HEADRACE_MEMORY": str(MEMORY)})
    return json.loads(printed)["services"]


def test_the_image_is_small_and_not_for_root(image):
    assert image.archive == ROOT / "dist/headrace-image.tar"
    assert image.archive.stat().st_size <= 60_000_000
    assert image.config["User"] == "65532:65532"
    assert (image.root / "opt/headrace/licenses/INDEX").exists()


def test_the_health_check_passes_only_while_the_server_listens(image, tmp_path):
    with Machine(tmp_path) as machine, Container(image, machine, Settings()) as container:
        container.wait_until_passes(image.health_check)
    elsewhere = Settings(command=["headrace", "serve", "--listen=127.0.0.1:3333"])
    with Machine(tmp_path) as machine, Container(image, machine, elsewhere) as container:
        container.wait_until_passes(["headrace", "health", "grpc://127.0.0.1:3333"])
        assert container.run(*image.health_check).returncode == 1


def test_three_containers_train_a_model_within_their_limits(image, services, tmp_path):
    volume = image.new_volume(tmp_path / "volume", "/checkpoints")
    with network(tmp_path, list(services)) as machines, contextlib.ExitStack() as stack:
        containers = []
        for name, service in services.items():
            assert (service["image"], service["read_only"]) == (image.name, True)
            assert all(port["host_ip"] == "127.0.0.1" for port in service.get("ports", []))
            settings = Settings(
                command=image.config["Entrypoint"] + service["command"],
                env=service["environment"],
                volumes={mount["target"]: volume for mount in service["volumes"]},
                cpus=service["cpus"],
                memory=int(service["mem_limit"]),
            )
            containers.append(stack.enter_context(Container(image, machines[name], settings)))
        for container in containers:
            container.wait_until_passes(image.health_check)

        limits = fit.train(machines["hub"], "grpc://worker-0:2222")
        tasks = ["ps:0", "worker:0", "worker:1"]
        assert limits == pytest.approx(dict.fromkeys(tasks, 0.9 * MEMORY), rel=0.001)
        assert (volume / "model.index").stat().st_uid == 65532
        for container in containers:
            assert "It has 1 thread" in container.machine.log()
            assert container.stop() == 0
