"""A pure state machine: `machine.step` takes an event, and `view.view` shows a state."""
