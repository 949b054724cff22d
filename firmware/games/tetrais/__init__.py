"""TetrAIs 3D on the table: its controls, its views and its mode."""
