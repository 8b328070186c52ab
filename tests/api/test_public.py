import minebrain
from minebrain import Config


def test_every_public_name_is_listed_and_loads():
    assert set(minebrain.__all__) <= set(dir(minebrain))
    assert all(getattr(minebrain, name) for name in minebrain.__all__)


def test_a_run_that_is_out_of_time_goes_on_with_more(tmp_path):
    config = Config(goals=[{"text": "get 4 logs"}], budget={"game_minutes": 0.05})
    assert minebrain.run(config, run_dir=tmp_path).status == "out_of_budget"
    assert minebrain.resume(run_dir=tmp_path, more_minutes=5).completed
    assert minebrain.replay(run_dir=tmp_path)
