"""The engine's private Python environment, built with the uv that Home Assistant ships.

Sharing Home Assistant's environment would tie the engine to its numpy and mcp versions.
"""

import asyncio
import hashlib
import os
import platform
import shutil
import sys
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from .const import DOMAIN, LOGGER

BUNDLE = Path(__file__).parent / "engine"
UV_TIMEOUT = 30 * 60

_LOCK: HassKey[asyncio.Lock] = HassKey(f"{DOMAIN}_environment_lock")


class BuildError(Exception):
    """The environment could not be built. The message is the cause."""


class MissingBundleError(BuildError):
    """The integration came without the engine, so it is not a release."""


@dataclass(frozen=True)
class _Plan:
    folder: Path
    requirements: Path
    wheel_requirement: str

    @property
    def python(self) -> Path:
        return self.folder / "bin" / "python"

    @property
    def marker(self) -> Path:
        """Written last, so that a half-built environment never counts."""
        return self.folder / "complete"

    def is_built(self) -> bool:
        return self.marker.exists() and self.python.exists()


async def async_ensure_environment(
    hass: HomeAssistant, on_build: Callable[[], None] | None = None
) -> Path:
    """Return the engine's interpreter. If it must be built first, call `on_build`."""
    async with _lock(hass):
        try:
            plan = await hass.async_add_executor_job(_plan, _root(hass))
            if not await hass.async_add_executor_job(plan.is_built):
                if on_build:
                    on_build()
                await _build(hass, plan)
        except OSError as error:
            raise BuildError(str(error)) from error
    return plan.python


async def async_discard_environments(hass: HomeAssistant) -> None:
    """Delete every environment. The next start builds a new one."""
    async with _lock(hass):
        await hass.async_add_executor_job(_delete, _root(hass))


def _lock(hass: HomeAssistant) -> asyncio.Lock:
    return hass.data.setdefault(_LOCK, asyncio.Lock())


def _root(hass: HomeAssistant) -> Path:
    # Backups skip the cache folder.
    return Path(hass.config.cache_path(DOMAIN, "environments"))


def _delete(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def bundled_wheel() -> Path:
    """Return the engine's wheel, which a release has beside its lock."""
    wheel = next(BUNDLE.glob("hypercolor_engine-*.whl"), None)
    if wheel is None or not (BUNDLE / "requirements.txt").is_file():
        raise MissingBundleError(f"{BUNDLE} does not hold the engine")
    return wheel


def _plan(root: Path) -> _Plan:
    wheel, requirements = bundled_wheel(), BUNDLE / "requirements.txt"
    wheel_hash = hashlib.sha256(wheel.read_bytes()).hexdigest()
    identity = (
        sysconfig.get_config_var("SOABI"),
        platform.machine(),
        platform.libc_ver()[0],
        sys.base_prefix,
        hashlib.sha256(requirements.read_bytes()).hexdigest(),
        wheel_hash,
    )
    return _Plan(
        folder=root / hashlib.sha256(repr(identity).encode()).hexdigest()[:16],
        requirements=requirements,
        wheel_requirement=f"hypercolor-engine @ {wheel.as_uri()} --hash=sha256:{wheel_hash}\n",
    )


async def _build(hass: HomeAssistant, plan: _Plan) -> None:
    LOGGER.info("Installing the engine in %s", plan.folder)
    root = plan.folder.parent
    wheel_file = plan.folder / "engine.txt"
    # Whatever is there is stale or half built, and a small disk needs the room.
    await hass.async_add_executor_job(_delete, root)
    await hass.async_add_executor_job(lambda: root.mkdir(parents=True, exist_ok=True))
    try:
        await _uv(root, "venv", "--no-project", "--python", sys.executable, plan.folder)
        await hass.async_add_executor_job(wheel_file.write_text, plan.wheel_requirement)
        # Without --python, UV_SYSTEM_PYTHON would send this into Home Assistant's own.
        await _uv(
            root,
            *("pip", "install", "--python", plan.python),
            *("--only-binary", ":all:", "--require-hashes", "--no-deps", "--compile-bytecode"),
            *("--requirements", plan.requirements, "--requirements", wheel_file),
        )
    except BuildError:
        await hass.async_add_executor_job(_delete, plan.folder)
        raise
    await hass.async_add_executor_job(plan.marker.touch)


async def _uv(folder: Path, *arguments: str | Path) -> None:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "uv", "--quiet", "--color", "never", "--no-python-downloads"),
        *arguments,
        cwd=folder,
        env=_uv_variables(),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        async with asyncio.timeout(UV_TIMEOUT):
            output, _ = await process.communicate()
    except TimeoutError as error:
        raise BuildError(f"uv did not finish in {UV_TIMEOUT // 60} minutes") from error
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        cause = output.decode(errors="replace").strip()
        raise BuildError(cause or f"uv ended with status {process.returncode}")


def _uv_variables() -> dict[str, str]:
    """Keep the user's settings, but not the index that Home Assistant's image adds.

    uv would prefer that index, whose rebuilt wheels cannot match our hashes.
    """
    variables = dict(os.environ)
    extra_indexes = variables.pop("UV_EXTRA_INDEX_URL", "").split()
    if kept := [index for index in extra_indexes if ".home-assistant.io/" not in index]:
        variables["UV_EXTRA_INDEX_URL"] = " ".join(kept)
    return variables
