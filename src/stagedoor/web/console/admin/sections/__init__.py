"""What each settings page holds."""
