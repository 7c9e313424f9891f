"""TorchRL's PettingZoo wrapper groups a match's agents by side, and samples within their masks."""

import soccer_envs
from soccer_envs.extras import needs_extra

with needs_extra("examples"):
    from torchrl.envs import PettingZooWrapper, check_env_specs

match = soccer_envs.parallel_env("match", agents="all", duration=20)
env = PettingZooWrapper(match, return_state=True, seed=0)
check_env_specs(env)

rollout = env.rollout(max_steps=100)
print(f"{len(rollout)} steps of the groups {list(env.group_map)}")
print("The left side's observations:", tuple(rollout["left", "observation"].shape))
print("The critic's states:", tuple(rollout["state"].shape))
