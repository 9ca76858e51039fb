"""How other programs drive a running unit: the control socket and MPRIS."""
