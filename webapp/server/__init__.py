"""Starting and stopping a server: its storage, its socket, and gunicorn or gevent."""
