from django.urls import path

from notifications import views

urlpatterns = [
    path("notifications/", views.inbox_page, name="notifications"),
    path("notifications/unsubscribe/<slug:token>/", views.unsubscribe, name="unsubscribe"),
    path("settings/notifications/", views.settings_page, name="notification-settings"),
    path("settings/notifications/mail/", views.switch_mail, name="notification-mail"),
    path("settings/notifications/devices/", views.add_device, name="add-device"),
    path(
        "settings/notifications/devices/<int:pk>/remove/", views.remove_device, name="remove-device"
    ),
]
