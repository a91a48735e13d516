"""What a builder needs of this game: its terms, menus, edits and card sheets."""
