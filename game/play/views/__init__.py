"""The pages of solo play and of replays."""
