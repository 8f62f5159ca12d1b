"""Times x7gpu beside openrct2-x7-renderer on the project's assets, and checks that the pictures agree.

    pip install openrct2-x7-renderer==0.3.11 numpy pyyaml
    cargo build --release && python benches/race.py

Every backend that the computer has takes part. Times are of whole processes, with nothing cached.
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any

from pictures import compare, read_images

ROOT = Path(__file__).resolve().parent.parent
X7GPU = ROOT / "target" / "release" / "x7gpu"


def as_shared_config(path: Path) -> dict[str, Any]:
    """The config as both renderers can read it: the older conventions and look, and no key that only x7gpu has."""
    from openrct2_x7_renderer.config import parse_config

    config: dict[str, Any] = json.loads(json.dumps(parse_config(path)))
    names = list(config["meshes"])
    files = config["meshes"].values() if isinstance(config["meshes"], dict) else names
    config |= {"conventions": "x7", "dither": "none", "meshes": [str(path.parent / file) for file in files]}
    for car in config.get("vehicles", []):
        for placement in (part for layer in [car["model"], *car["riders"]] for part in layer):
            placement["mesh_index"] = names.index(placement.pop("mesh"))
            placement.pop("swap_remap", None)
    return config


def cases() -> dict[str, dict[str, Any]]:
    lighthouse = as_shared_config(ROOT / "assets/lighthouse/object.json")
    turning = {"mesh_index": 0, "orientation": [[5.0 * step + 1, 0, 0] for step in range(16)]}
    return {
        "lighthouse": lighthouse,
        "lighthouse, 4 times the size": lighthouse | {"units_per_tile": 0.825},
        "lighthouse, 16 frames": lighthouse | {"model": [turning]},
        "Comet train": as_shared_config(ROOT / "assets/comet/object.yaml") | {"sprites": "all"},
    }


def seconds(*command: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - began


def backends() -> dict[str, str]:
    listing = subprocess.run([X7GPU, "backends"], check=True, capture_output=True, text=True).stdout
    rows = (line.split(maxsplit=1) for line in listing.splitlines())
    return {name: device for name, device in rows if name != "auto" and not device.startswith("not available")}


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.machine())


def images_in(folder: Path) -> bytes:
    for archive in folder.glob("*.parkobj"):
        return zipfile.ZipFile(archive).read("images.dat")
    return next(folder.glob("*/images.dat")).read_bytes()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=5, help="runs of x7gpu, of which the median counts")
    parser.add_argument("--software-gpu", action="store_true", help="time the GPU backend even on a software device")
    options = parser.parse_args()

    devices = {name: on for name, on in backends().items() if options.software_gpu or not on.endswith("software")}
    print(f"{processor()}, {os.cpu_count()} cores; " + "; ".join(f"{name}: {on}" for name, on in devices.items()))
    print(f"\n| Object | Sprites | Peer | {' | '.join(devices)} | Worst error |\n|{'---|' * (4 + len(devices))}")
    all_agree = True
    for name, config in cases().items():
        with tempfile.TemporaryDirectory() as folder:
            path, theirs = Path(folder, "case.json"), Path(folder, "peer.dat")
            path.write_text(json.dumps(config))
            peer = seconds(sys.executable, Path(__file__).with_name("peer.py"), path, theirs)
            expected, cells, errors = read_images(theirs.read_bytes()), [], []
            for backend in devices:
                command = (X7GPU, "render", path, "-o", Path(folder, backend), "--backend", backend, "-fq")
                ours = statistics.median(seconds(*command) for _ in range(options.runs))
                # A game object's first three images are its preview, which the peer's run leaves out.
                found = read_images(images_in(Path(folder, backend)))[3 if "vehicles" in config else 0 :]
                agrees, error = compare(expected, found)
                all_agree &= agrees
                errors.append(error)
                cells.append(f"{ours:.3f} s, {peer / ours:.0f}x" + ("" if agrees else ", WRONG PICTURE"))
        print(f"| {name} | {len(expected)} | {peer:.2f} s | {' | '.join(cells)} | {max(errors):.2f} |", flush=True)
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
