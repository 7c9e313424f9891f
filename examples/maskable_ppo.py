"""sb3-contrib's MaskablePPO trains one network for eleven players, within their action masks."""

from stable_baselines3.common.vec_env import VecMonitor

import soccer_envs
from soccer_envs.extras import needs_extra

with needs_extra("examples"):
    from sb3_contrib import MaskablePPO
    from sb3_contrib.common.maskable.evaluation import evaluate_policy

envs = VecMonitor(soccer_envs.sb3_vec_env("match", 8, duration=100, shaping=1.0))
model = MaskablePPO("MlpPolicy", envs, n_steps=32, batch_size=704, n_epochs=2, seed=0)
model.learn(5000)  # A taste. Learning to play takes millions.

mean_return, _ = evaluate_policy(model, envs, n_eval_episodes=envs.num_envs)
print(f"A player's shaped return in 100 cycles: {mean_return:.2f}")
