import "./standings.css";
