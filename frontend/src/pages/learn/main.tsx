import { render } from "preact";
import { gettext } from "../../i18n";
import { Lesson } from "../../lesson/lesson";
import { LinkButton } from "../../ui/buttons";
import { byId } from "../../ui/page";

render(
  <Lesson>
    <LinkButton variant="large" icon="play" href="/play/">
      {gettext("Play a whole game")}
    </LinkButton>
  </Lesson>,
  byId("lesson"),
);
