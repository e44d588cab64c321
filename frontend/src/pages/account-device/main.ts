import "./device.css";
import { enableCopyButtons } from "../../ui/clipboard";

enableCopyButtons();
