import "./ladder.css";
