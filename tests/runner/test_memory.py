import pytest

from soccer_envs import Runner
from soccer_envs.runner import memory

MB = 10**6
V1 = {
    "memory/memory.limit_in_bytes": 300 * MB,
    "memory/memory.usage_in_bytes": 250 * MB,
    "memory/memory.stat": f"inactive_file 7\ntotal_inactive_file {50 * MB}\ntotal_active_file 0",
}
V2 = {
    "job/memory.max": 300 * MB,
    "job/memory.current": 250 * MB,
    "job/memory.stat": f"anon {200 * MB}\nactive_file {20 * MB}\ninactive_file {30 * MB}",
    "job/step/memory.max": "max",
    "job/step/memory.current": MB,
}


@pytest.fixture
def groups(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "CGROUPS", tmp_path)
    monkeypatch.setattr(memory, "MEMBERSHIPS", tmp_path / "memberships")
    return tmp_path


@pytest.mark.parametrize(
    ("memberships", "files"), [("5:cpu:/\n4:memory:/docker/hidden\n0::/", V1), ("0::/job/step", V2)]
)
def test_a_batch_is_refused_under_the_limit_of_a_container(groups, memberships, files):
    for name, text in {"memberships": memberships, **files}.items():
        (groups / name).parent.mkdir(parents=True, exist_ok=True)
        (groups / name).write_text(f"{text}\n")
    assert memory.available_memory() == 100 * MB
    with pytest.raises(MemoryError, match=r"0\.1 GB is available"):
        Runner("hassle", 10**5)


def test_without_control_groups_the_machine_is_the_limit(groups):
    memory.require_memory(101 * MB, "This")
    with pytest.raises(MemoryError):
        memory.require_memory(10**18, "This")
