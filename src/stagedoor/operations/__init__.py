"""What a person can do, one function each, for the API, the console, Telegram and the commands."""
