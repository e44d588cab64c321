import { followLocalDate } from "../../ui/local-date";
import "../leaderboards/standings.css";
import "../daily/month.css";
import "./achievements.css";
import "./profile.css";

followLocalDate();
