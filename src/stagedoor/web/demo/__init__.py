"""What only `stagedoor demo` adds to the chat page: the live trace and a pretend checkout."""
