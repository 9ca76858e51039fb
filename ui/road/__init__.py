"""The simulator's window: the road, the wheel and pedals, and the experimenter's terminal."""
