import { followLocalDate } from "../../ui/local-date";
import "../leaderboards/standings.css";
import "../profile/profile.css";
import "../daily/calendar.css";
import "../result/medallion.css";
import "./statistics.css";

followLocalDate();
