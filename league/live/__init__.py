"""The event stream that keeps screens up to date. It holds no thread and no database connection for a screen."""
