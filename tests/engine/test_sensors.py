"""Host sensors, read by a real engine that has a made-up tree mounted over its own /sys."""

import os
import shutil
import time
import types

import psutil
import pynvml
import pytest

from hypercolor_engine.inputs import sensors
from hypercolor_engine.inputs.host import drm, nvidia, reading
from hypercolor_engine.inputs.host.gpu import Gpu
from tests.engine.helpers import layer_of
from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess

GIGABYTE = 2**30


class Sysfs:
    def __init__(self, root):
        self.root = root

    def write(self, folder, files):
        for name, value in files.items():
            path = self.root / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.with_name("new").write_text(f"{value}\n")
            path.with_name("new").replace(path)

    def card(self, number, driver, files):
        folder = f"class/drm/card{number}"
        self.write(folder, {"device/power/runtime_status": "active", **files})
        self.write(f"{folder}-DP-1", {"status": "connected"})
        (self.root / folder / "device/driver").symlink_to(f"../../../bus/pci/drivers/{driver}")

    def chip(self, number, name, **files):
        self.write(f"class/hwmon/hwmon{number}", {"name": name, **files})

    def radeon(self, number):
        files = {"gpu_busy_percent": 73, "mem_info_vram_used": 2 * GIGABYTE}
        files |= {"mem_info_vram_total": 16 * GIGABYTE, "hwmon/hwmon4/temp1_input": 58000}
        files |= {"hwmon/hwmon4/power1_average": 142_000_000, "hwmon/hwmon4/freq1_input": 2 * 10**9}
        self.card(number, "amdgpu", {f"device/{name}": value for name, value in files.items()})


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("machine")
    for name in ("sys", "bin"):
        (folder / name).mkdir()
    env = {"PATH": f"{folder / 'bin'}:{os.environ['PATH']}"}
    engine = EngineProcess(folder / "data", env=env)
    mount = 'mount --bind "$0" /sys && exec "$@"'
    engine.command[:0] = ["unshare", "--mount", "sh", "-c", mount, str(folder / "sys")]
    engine.sysfs, engine.programs = Sysfs(folder / "sys"), folder / "bin"
    for core in range(psutil.cpu_count()):
        speeds = {"scaling_cur_freq": 2400000, "scaling_min_freq": 600000}
        speeds |= {"scaling_max_freq": 4800000}
        engine.sysfs.write(f"devices/system/cpu/cpufreq/policy{core}", speeds)
    with engine:
        yield engine
    assert "Traceback" not in engine.log


@pytest.fixture
def sysfs(machine):
    shutil.rmtree(machine.sysfs.root / "class", ignore_errors=True)
    return machine.sysfs


def gpu_of(engine):
    snapshot = engine.call("get_sensor_data")["snapshot"]
    return [snapshot[f"gpu_{key}"] for key in ("load_percent", "vram_used_mb", "temp_celsius")]


def read(engine, label):
    found = engine.call("get_sensor_data", label=label)["reading"]
    return found and (found["value"], found["unit"])


def test_a_machine_without_sensors(machine, sysfs):
    assert gpu_of(machine) == [None, None, None]
    assert read(machine, "cpu_temp") is None


def test_temperatures_fans_and_the_clock(machine, sysfs):
    probes = {"temp1_input": 61000, "temp1_label": "Package id 0", "temp1_crit": 100000}
    sysfs.chip(0, "coretemp", **probes, temp2_input=48000, temp2_label="Core 0")
    sysfs.chip(1, "nct6798", fan1_input=880, fan2_input=1450, fan2_label="Pump")
    for number in (2, 3):
        sysfs.chip(number, "nvme", temp1_input=35000 + number * 1000, temp1_label="Composite")
    reply = machine.call("get_sensor_data", label="coretemp_package_id_0")
    assert (reply["snapshot"]["cpu_temp_celsius"], reply["reading"]["critical"]) == (61, 100)
    assert read(machine, "CPU temp") == (61, "celsius")
    assert read(machine, "nct6798 pump") == (1450, "rpm")
    assert read(machine, "nct6798_fan1") == (880, "rpm")
    assert [read(machine, f"nvme composite{twin}")[0] for twin in ("", " 2")] == [37, 38]
    clock = machine.call("get_sensor_data", label="cpu_freq")["reading"]
    assert (clock["unit"], clock["min"], clock["max"], clock["value"] > 0) == (
        "mhz",
        600,
        4800,
        True,
    )


def test_the_card_with_the_most_memory_is_the_gpu(machine, sysfs):
    sysfs.card(0, "i915", {"gt/gt0/rc6_residency_ms": 5000, "gt_act_freq_mhz": 1300})
    sysfs.radeon(1)
    sysfs.card(2, "simple-framebuffer", {})
    assert gpu_of(machine) == [73, 2048, 58]
    assert machine.call("get_sensor_data", label="gpu_vram_used")["reading"]["max"] == 16384
    assert [read(machine, f"gpu_{key}") for key in ("power", "freq")] == [
        (142, "watts"),
        (2000, "mhz"),
    ]
    # Its count of idle time stands still.
    assert [read(machine, f"gpu2_{key}")[0] for key in ("load", "freq")] == [100, 1300]
    assert read(machine, "gpu3_load") is None

    sysfs.write("class/drm/card1/device", {"gpu_busy_percent": "", "mem_info_vram_used": "what"})
    assert gpu_of(machine) == [None, None, 58]


def test_a_sleeping_card_is_idle_and_left_asleep(machine, sysfs):
    sysfs.radeon(0)
    sysfs.write("class/drm/card0/device/power", {"runtime_status": "suspended"})
    assert gpu_of(machine) == [0, None, None]


def test_a_raspberry_pi(machine, sysfs):
    sysfs.chip(0, "cpu_thermal", temp1_input=52600)
    sysfs.card(5, "v3d", {"device/gpu_stats": "queue\ttimestamp\tjobs\truntime\nbin\t9\t1\t5"})
    sysfs.card(6, "vc4-drm", {})
    assert gpu_of(machine) == [0, None, 52.6]
    assert read(machine, "cpu_temp") == (52.6, "celsius")


def test_a_binding_follows_the_gpu(machine, sysfs):
    sysfs.radeon(0)
    with DdpSink() as sink:
        config = {"host": sink.host, "port": sink.port, "led_count": 3}
        machine.call("add_device", driver="ddp", config=config)
        reply = machine.call("set_color", color="red")
        where = {"zone": reply["zone"]["id"], "layer": layer_of(reply)["id"]}
        machine.call("bind_control", **where, control="brightness", sensor="GPU load")
        for load, red in ((50, 55), (100, 255)):
            sysfs.write("class/drm/card0/device", {"gpu_busy_percent": load})
            sink.wait_for_color((red, 0, 0), 20)
        machine.call("set_color", color="blue")


@pytest.fixture
def clock(monkeypatch):
    """A time that passes only by sleeping."""
    fake = types.SimpleNamespace(now=time.monotonic() + 10, slept=0)

    def sleep(seconds):
        fake.now, fake.slept = fake.now + seconds, fake.slept + seconds

    fake.monotonic, fake.sleep = lambda: fake.now, sleep
    for module in (reading, drm, nvidia):
        monkeypatch.setattr(module, "time", fake)
    return fake


@pytest.mark.parametrize(
    ("driver", "file", "counter"),
    [
        ("i915", "power/rc6_residency_ms", lambda ms: ms * 3 // 4),
        ("xe", "device/tile0/gt0/gtidle/idle_residency_ms", lambda ms: ms * 3 // 4),
        (
            "v3d",
            "device/gpu_stats",
            lambda ms: (
                "queue\ttimestamp\tjobs\truntime\n"
                f"bin\t{ms * 10**6}\t7\t{ms * 10**5}\nrender\t{ms * 10**6}\t7\t{ms * 250000}"
            ),
        ),
    ],
)
def test_load_from_counters(tmp_path, monkeypatch, clock, driver, file, counter):
    monkeypatch.setattr(drm, "_DRM", tmp_path / "class/drm")
    sysfs = Sysfs(tmp_path)
    sysfs.card(0, driver, {file: counter(4000)})
    list(drm.gpus())
    sysfs.write("class/drm/card0", {file: counter(5000)})
    clock.now += 1
    assert [gpu.load for gpu in drm.gpus()] == [pytest.approx(25)]


def test_polling_waits_only_once(clock):
    loads = reading.Loads(lambda: {"core": (clock.now * 0.4, clock.now)})
    for _ in range(10):
        assert loads() == {"core": pytest.approx(40)}
        clock.now += 0.5
    assert clock.slept == 0.1


def test_polling_reads_only_what_is_bound(monkeypatch):
    for name in ("sensors_temperatures", "sensors_fans", "cpu_freq", "cpu_times"):
        monkeypatch.setattr(psutil, name, pytest.fail)
    assert sensors.read_values(["RAM used"]) == {
        "RAM used": pytest.approx(psutil.virtual_memory().percent, abs=10)
    }


def test_nvidia_through_its_program(tmp_path, monkeypatch, clock):
    program, calls = tmp_path / "nvidia-smi", tmp_path / "calls"
    rows = "41, 1536, 12288, 66, 180.25, 1890\\n[N/A], 5, 2048, 40, [Not Supported], 300\\n"
    program.write_text(f"#!/bin/sh\necho >> {calls}\nprintf '{rows}'\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(nvidia, "_library", lambda: None)
    for _ in range(3):
        assert nvidia.gpus() == [
            Gpu(41, 1536, 12288, 66, 180.25, 1890),
            Gpu(None, 5, 2048, 40, None, 300),
        ]
    assert calls.read_text() == "\n"
    program.write_text("#!/bin/sh\necho It has failed, for want of a driver; exit 9\n")
    clock.now += 2
    assert nvidia.gpus() == []


def test_nvidia_through_its_library(monkeypatch):
    def unsupported(_card):
        raise pynvml.NVMLError(pynvml.NVML_ERROR_NOT_SUPPORTED)

    for name, answer in {
        "Count": lambda: 1,
        "HandleByIndex": lambda index: index,
        "UtilizationRates": lambda _: pynvml.c_nvmlUtilization_t(gpu=87),
        "MemoryInfo": lambda _: pynvml.c_nvmlMemory_t(total=8 * GIGABYTE, used=GIGABYTE),
        "Temperature": lambda _, sensor: {pynvml.NVML_TEMPERATURE_GPU: 71}[sensor],
        "PowerUsage": unsupported,
        "ClockInfo": lambda *_: 1700,
    }.items():
        monkeypatch.setattr(pynvml, f"nvmlDeviceGet{name}", answer)
    monkeypatch.setattr(nvidia, "_library", lambda: pynvml)
    assert nvidia.gpus() == [Gpu(87, 1024, 8192, 71, None, 1700)]
    assert sensors.read_values(["gpu_load", "gpu_power"]) == {"gpu_load": 87}
