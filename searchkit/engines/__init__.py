"""The engines that run a kernel: as it stands in Python, or compiled."""
