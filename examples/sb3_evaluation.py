"""SB3's VecNormalize and EvalCallback: train a dribbler, keep the best, and load it again."""

from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback, EvalCallback
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

import soccer_envs

FOLDER = "runs/sb3-evaluation"
GAMES = 64


def duels():
    return VecMonitor(soccer_envs.sb3_vec_env("dribble", GAMES, defender="naive"))


class SaveStatistics(BaseCallback):
    """The best model is of use only with the statistics that it was scored with."""

    def _on_step(self):
        self.training_env.save(f"{FOLDER}/best_statistics.pkl")
        return True


held_out = VecNormalize(duels(), training=False, norm_reward=False)
held_out.seed(1000)
evaluation = EvalCallback(
    held_out,
    callback_on_new_best=SaveStatistics(),
    n_eval_episodes=2 * GAMES,
    eval_freq=64,  # In steps of the whole batch.
    best_model_save_path=FOLDER,
    log_path=FOLDER,
)
settings = {"learning_rate": 0.003, "n_steps": 16, "batch_size": 512, "n_epochs": 2}
model = PPO("MlpPolicy", VecNormalize(duels()), seed=0, **settings)
model.learn(20_480, evaluation)

envs = VecNormalize.load(f"{FOLDER}/best_statistics.pkl", duels())
envs.training = envs.norm_reward = False
envs.seed(2000)
mean_return, _ = evaluate_policy(PPO.load(f"{FOLDER}/best_model"), envs, 4 * GAMES)
print(f"The best model returns {mean_return:.2f}")
