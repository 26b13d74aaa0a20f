from django.urls import include, path, re_path

from accounts import addresses, home_screen, preferences, views

urlpatterns = [
    path("accounts/email/", addresses.AddressView.as_view()),
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", addresses.ConfirmationView.as_view()),
    path("accounts/", include("allauth.urls")),
    path("home-screen/", home_screen.hand_in),
    path("preferences/", preferences.set_preference, name="preference"),
    path("settings/", views.settings_page, name="settings"),
    path("settings/tokens/", views.new_token, name="new-token"),
    path("settings/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("settings/blocks/<int:pk>/", views.set_block, name="block"),
    path("settings/data/", views.download_data, name="my-data"),
    path("settings/delete/", views.delete_account, name="delete-account"),
]
