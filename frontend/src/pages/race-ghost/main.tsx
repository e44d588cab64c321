import { render } from "preact";
import { gettext } from "../../i18n";
import { defineNoticeOffer } from "../../notices/offer";
import { CopyLink } from "../../ui/copy-link";
import { byId } from "../../ui/page";

defineNoticeOffer();
render(
  <CopyLink path={location.pathname} label={gettext("Link to this ghost race")} />,
  byId("ghost-link"),
);
