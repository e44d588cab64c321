import "./result.css";
