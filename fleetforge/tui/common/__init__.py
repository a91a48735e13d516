"""What every screen shares: the app, its look, dialogs, file pickers, help and the stat card."""
