import aiohttp

from simulation.harness import free_port
from tests.commands import ROOT
from tests.programs import serving


async def test_with_the_bot_down_no_path_looks_healthy(tmp_path):
    port, config = free_port(), tmp_path / "Caddyfile"
    options = "{\nadmin off\ndefault_bind 127.0.0.1\n}\n"
    config.write_text(options + (ROOT / "deploy/Caddyfile").read_text())
    origin = f"http://127.0.0.1:{port}"
    env = {"HOME": str(tmp_path), "LIVE_DOMAIN": origin, "BOT_ADDRESS": f"127.0.0.1:{free_port()}"}
    expected = {"/": 404, "/healthz": 404, "/metrics": 404, "/live": 502, "/telegram": 502}

    async with serving(port, "caddy", "run", "--config", config, env=env):
        for path, status in expected.items():
            async with aiohttp.request("GET", origin + path) as response:
                assert response.status == status, path
