import "./following.css";
