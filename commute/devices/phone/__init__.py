"""The driver's phone: a real one over Bluetooth, and a pretend one."""
