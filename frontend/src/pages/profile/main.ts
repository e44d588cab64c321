import "../leaderboards/standings.css";
import "./profile.css";
