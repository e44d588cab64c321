from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.accounts.forms import SignupForm
from game.accounts.models import User
from game.accounts.names import name_key


class SignupView(allauth.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and now.
            if not User.objects.filter(name_key=name_key(form.cleaned_data["username"])).exists():
                raise
            form.add_error("username", get_adapter().validation_error("username_taken"))
            response = self.form_invalid(form)
        return response


@login_required
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "account/overview.html")
