"""The worker and its jobs: coaching, reviews, solutions, bots' games and the pool of deals."""
