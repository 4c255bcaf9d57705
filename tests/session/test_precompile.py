import subprocess
import sys

from tests.coach.support import engine_for
from tests.support import tilenook
from tilenook.cache import cache_folder

ONLY_2048 = """
import asyncio
from tilenook import catalog
from tilenook.session import engine_client, precompile
catalog.GAMES = {"2048": catalog.spec("2048")}
async def main():
    for _ in range(2):
        await precompile.compile_engines(engine := engine_client.EngineClient())
        print(engine._process is not None)
        await engine.close()
asyncio.run(main())
"""


def test_2048_compiles_all_that_hints_and_reviews_need_and_unpacks_nothing(tmp_path, monkeypatch):
    engine_for("2048").warm_up()
    tables = cache_folder() / "2048"  # Unpacking them again would take as long as the compiling.
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path / "cache"))
    assert subprocess.check_output([sys.executable, "-c", ONLY_2048], text=True) == "True\nFalse\n"
    assert [folder.name for folder in (cache / "tilenook").iterdir()] == ["kernels"]
    compiled = set(cache.rglob("*.nbc"))
    assert compiled
    (cache / "tilenook" / "2048").symlink_to(tables)
    tilenook("2048", "--seed", 1, typed="hint\na\ns\n")
    tilenook("review", "last")
    tilenook("analyse", "2048", "2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
    assert set(cache.rglob("*.nbc")) == compiled
