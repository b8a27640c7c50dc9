from processing.vision.scene.schedule import PEAK_RATE, EarlyStopping, learning_rate


def test_training_stops_when_patience_runs_out():
    stopping, stops = EarlyStopping(patience=2), []
    for score in (0.1, 0.05, 0.5, 0.5, 0.4):
        stopping.scores.append(score)
        stops.append(stopping.exhausted)
    assert (stops, stopping.best_epoch) == ([False] * 4 + [True], 3)


def test_the_learning_rate_warms_up_and_decays():
    rates = [learning_rate(step, 200) for step in range(200)]
    assert rates.index(max(rates)) == 9 and 0 < rates[-1] < rates[0] < max(rates) <= PEAK_RATE
