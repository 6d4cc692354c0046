"""The console for creators and their teams."""
