"""The measurements behind `diagnose`. Machinery that the engine lacks reads 0, false or null."""

import time
from statistics import fmean

from ..devices.link import Link
from ..engine import Engine
from ..model.errors import Json
from .desktop import desktop_counters
from .inputs import input_sources

_USB_COUNTERS = (
    "display_frames_total",
    "display_frames_delayed_for_led_total",
    "display_led_priority_wait_total_ms",
    "display_led_priority_wait_avg_ms",
    "display_led_priority_wait_max_ms",
)


def snapshot(engine: Engine) -> Json:
    """Return every counter."""
    sources = input_sources(engine)
    return {
        "input": {
            "enabled": bool(sources),
            **desktop_counters(engine),
            "backends": [source["backend"] for source in sources],
            "source_graph_generation": engine.audio.choices + engine.desktop.choices,
            "sources": sources,
        },
        "render": _render(engine),
        "usb": dict.fromkeys(_USB_COUNTERS, 0),
        "display_output": _display_output(engine),
        "device_output": _device_output(engine),
    }


def _ms(seconds: float) -> float:
    return round(seconds * 1000, 3)


def _ms_since(moment: float | None) -> float | None:
    return None if moment is None else _ms(time.monotonic() - moment)


def _render(engine: Engine) -> Json:
    loop, latest = engine.renderer, None
    frames = loop.recent_frames
    if frames:
        frame = frames[-1]
        render_us = round((frame.drawn - frame.started) * 1e6)
        push_us = round((frame.sent - frame.drawn) * 1e6)
        latest = {
            "frame_token": loop.frame_count,
            "frame_age_ms": _ms_since(frame.sent),
            "compositor_backend": "cpu",
            "output_frame_source": "current_frame" if frame.batches_drawn else "keep_alive",
            "devices_written": frame.devices - frame.errors,
            "total_leds": loop.stage.moving.led_count + loop.stage.still.led_count,
            "output_errors": frame.errors,
            "render_us": render_us,
            "producer_us": render_us,
            "push_us": push_us,
            "total_us": render_us + push_us,
        } | dict.fromkeys(
            ("input_us", "composition_us", "sample_us", "publish_us", "overhead_us"), 0
        )
    pushes = sorted(frame.sent - frame.drawn for frame in frames) or [0.0]
    return {
        "latest_frame": latest,
        "recent_window": {
            "frames": len(frames),
            "drawn_frames": sum(frame.batches_drawn > 0 for frame in frames),
            "output_error_frames": sum(frame.errors > 0 for frame in frames),
            "push_avg_ms": _ms(fmean(pushes)),
            "push_p95_ms": _ms(pushes[int(len(pushes) * 0.95)]),
            "publish_avg_ms": 0,
            "publish_p95_ms": 0,
        },
    }


def _display_output(engine: Engine) -> Json:
    counters = engine.displays.counters
    outputs = engine.plan.outputs.values()
    return {
        "captured_devices": sum(out.device.hardware.screen is not None for out in outputs),
        "preview_subscribers": 0,
        "encode_attempts_total": counters.attempts,
        "encode_successes_total": counters.writes,
        "encode_failures_total": counters.failures,
        "encode_avg_ms": _ms(counters.total_s / max(counters.writes, 1)),
        "encode_max_ms": _ms(counters.longest_s),
        "encode_last_ms": _ms(counters.last_s),
        "encoded_bytes_total": counters.total_bytes,
        "encoded_last_bytes": counters.last_bytes,
        "write_attempts_total": counters.writes,
        "write_successes_total": counters.writes - counters.write_failures,
        "write_failures_total": counters.write_failures,
        "retry_attempts_total": 0,
        "last_failure_age_ms": _ms_since(counters.failed_at),
    }


def _device_output(engine: Engine) -> Json:
    links = [link for link in engine.fleet.links.values() if not link.device.released]
    items = [_queue(link, engine.renderer.governor.target) for link in links]
    return {
        "queues": len(items),
        "usb_queues": sum(link.driver.transport == "usb" for link in links),
        "lagging_queues": sum(link.is_lagging for link in links),
        "worker_finished_queues": sum(item["worker_finished"] for item in items),
        "dropped_frames_total": sum(link.frames_dropped for link in links),
        "errors_total": sum(link.errors for link in links),
        "items": items,
    }


def _queue(link: Link, tier: int) -> Json:
    sent_at = link.sent_at.copy()
    fps = round((len(sent_at) - 1) / (time.monotonic() - sent_at[0]), 1) if sent_at else 0.0
    return {
        "id": link.device.id,
        "name": link.device.name,
        "backend_id": link.driver.id,
        "mapped_layout_ids": [link.device.id] if link.device.placement else [],
        "worker_finished": link.task.done(),
        "fps_target": min(tier, link.fps),
        "fps_queued": fps,
        "fps_sent": fps,
        "delivered_fps": fps,
        "frames_received": link.frames_sent + link.frames_dropped + link.errors,
        "frames_sent": link.frames_sent,
        "frames_dropped": link.frames_dropped,
        "errors_total": link.errors,
        "avg_latency_ms": 0,
        "last_sent_ago_ms": _ms_since(sent_at[-1] if sent_at else None),
        "last_error": link.problem,
    }
