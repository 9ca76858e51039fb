"""What the driver can ask for, one folder each."""
