import "../leaderboards/standings.css";
import "../daily/trophy.css";
import "./profile.css";
