import { defineNoticeOffer } from "../../notices/offer";
import "./following.css";

defineNoticeOffer();
