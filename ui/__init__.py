"""What people touch: the screen, the control socket and the command line."""
